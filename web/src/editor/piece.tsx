import type { VNode } from "preact";

import type { Kind, Piece } from "./diagram";

/** Each kind's size against the king's, and its two faces. */
const LOOKS: Record<Kind, [size: number, plain: string, promoted: string]> = {
  K: [1, "玉", ""],
  R: [0.98, "飛", "龍"],
  B: [0.98, "角", "馬"],
  G: [0.95, "金", ""],
  S: [0.95, "銀", "全"],
  N: [0.92, "桂", "圭"],
  L: [0.9, "香", "杏"],
  P: [0.87, "歩", "と"],
};

export const OUTLINE = "M0-49 32-37 43 48H-43L-32-37Z";

export function PieceImage({ piece, inverted }: { piece: Piece; inverted: boolean }): VNode {
  const [size, plain, promoted] = LOOKS[piece.kind];
  return (
    <svg class="piece" viewBox="-50 -55 100 110" aria-hidden="true">
      <g transform={`rotate(${inverted ? 180 : 0}) scale(${size})`}>
        <path d={OUTLINE} />
        <text y="29" lang="ja" class={piece.promoted ? "promoted" : undefined}>
          {piece.promoted ? promoted : plain}
        </text>
      </g>
    </svg>
  );
}
