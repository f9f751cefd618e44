import type { VNode } from "preact";

import type { Journey } from "../address";
import { IconButton } from "../widgets";
import { useWords } from "../words";
import { type Diagram, census, write } from "./diagram";
import { cleared, withSparesHeld } from "./edits";

interface Props {
  diagram: Diagram;
  start: Diagram;
  journey: Journey;
  onEdit: (diagram: Diagram) => void;
  onFlip: () => void;
}

/** The buttons that act on the whole diagram. */
export function Tools({ diagram, start, journey, onEdit, onFlip }: Props): VNode {
  const words = useWords();
  const button = (label: string, title: string, next: Diagram): VNode => (
    <button
      type="button"
      title={title}
      disabled={write(next) === write(diagram)}
      onClick={() => onEdit(next)}
    >
      {label}
    </button>
  );
  return (
    <div class="bar">
      <IconButton
        icon="undo"
        label={words.undo}
        disabled={!journey.canUndo}
        onClick={journey.undo}
      />
      <IconButton
        icon="redo"
        label={words.redo}
        disabled={!journey.canRedo}
        onClick={journey.redo}
      />
      <IconButton icon="flip" label={words.flip} onClick={onFlip} />
      {button(words.reset, words.resetTitle, start)}
      {button(words.clear, words.clearTitle, cleared(diagram))}
      {button(words.rest, words.restTitle, withSparesHeld(diagram, census(start), "gote"))}
    </div>
  );
}
