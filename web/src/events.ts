import { useLayoutEffect } from "preact/hooks";

/** Listens on the window for as long as the component is there. */
export function useWindowEvent<T extends keyof WindowEventMap>(
  type: T,
  handle: (event: WindowEventMap[T]) => void,
): void {
  useLayoutEffect(() => {
    addEventListener(type, handle);
    return () => removeEventListener(type, handle);
  }, [type, handle]);
}

/** Whether the event is meant for a field of a form, and not for the page. */
export function isInField(event: Event): boolean {
  return event.target instanceof Element && event.target.matches("input, textarea, select");
}
