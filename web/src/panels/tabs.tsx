import type { ComponentChildren, VNode } from "preact";

interface Props<T extends string> {
  tabs: readonly T[];
  names: Record<T, string>;
  current: T;
  onChoose: (tab: T) => void;
  children: ComponentChildren;
}

export function Tabs<T extends string>({
  tabs,
  names,
  current,
  onChoose,
  children,
}: Props<T>): VNode {
  const onKeyDown = (event: KeyboardEvent): void => {
    const step = { ArrowLeft: tabs.length - 1, ArrowRight: 1 }[event.key];
    const next = step && tabs[(tabs.indexOf(current) + step) % tabs.length];
    if (!next || event.altKey) return;
    event.preventDefault();
    onChoose(next);
    document.getElementById(`tab-${next}`)?.focus();
  };
  return (
    <section class="card tabs">
      <div role="tablist" onKeyDown={onKeyDown}>
        {tabs.map((tab) => (
          <button
            key={tab}
            type="button"
            role="tab"
            id={`tab-${tab}`}
            aria-selected={tab === current}
            aria-controls="panel"
            tabIndex={tab === current ? 0 : -1}
            onClick={(event) => {
              onChoose(tab);
              // After a click of the mouse, the arrows should step through the game.
              if (event.detail > 0) event.currentTarget.blur();
            }}
          >
            {names[tab]}
          </button>
        ))}
      </div>
      <div role="tabpanel" id="panel" aria-labelledby={`tab-${current}`}>
        {children}
      </div>
    </section>
  );
}
