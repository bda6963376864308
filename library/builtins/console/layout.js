// Lays out the pieces of an inspected object on one line, in columns, or one to a line.

import { FULL, append, substring, unitAt } from "mote:natives";
import { indexOfText } from "../../support/text.js";

export const LINE_WIDTH = 80;
const MOST_COLUMNS = 12;
const SEPARATOR_WIDTH = 2;
/** How much taller than wide a character is. Columns aim to make a square. */
const CHARACTER_HEIGHT = 2.5;

export function spaces(count) {
  let text = "";
  while (text.length < count) text += " ";
  return text;
}

export function join(pieces, separator) {
  let text = "";
  for (let index = 0; index < pieces.length; index++) {
    text += index ? separator + pieces[index] : pieces[index];
  }
  return text;
}

export function positionIn(list, value) {
  let position = list.length;
  while (position-- && list[position] !== value);
  return position;
}

export function includes(text, piece) {
  return indexOfText(text, piece, 0) >= 0;
}

/** Indents every line but the first. */
export function indentLines(text, indent) {
  let result = "";
  let start = 0;
  for (let index = 0; indent && index < text.length; index++) {
    if (text[index] !== "\n") continue;
    result += substring(text, start, (start = index + 1)) + spaces(indent);
  }
  return result + substring(text, start, text.length);
}

/** The columns that text takes on a terminal, going by the main blocks of wide and combining forms. */
export function widthOf(text) {
  if (!FULL) return text.length;
  let width = 0;
  for (let index = 0; index < text.length; index++) {
    const unit = unitAt(text, index);
    if (unit < 0x300 || unit > 0x36f) width++;
    if ((unit >= 0x2e80 && unit < 0xd7a4) || (unit > 0xff00 && unit <= 0xff60)) width++;
  }
  return width;
}

/** Gathers the first `count` pieces into rows, if they are short and alike. */
export function intoRows(pieces, count, indent, alignsRight) {
  let total = 0;
  let widest = 0;
  for (let index = 0; index < count; index++) {
    const width = widthOf(pieces[index]) + SEPARATOR_WIDTH;
    total += width;
    if (width > widest) widest = width;
  }
  if (widest * 3 + indent >= LINE_WIDTH || (total <= widest * 5 && widest > 8)) return pieces;

  let typical = widest - 3 - (widest - total / pieces.length) ** 0.5;
  if (typical < 1) typical = 1;
  let columns = ((CHARACTER_HEIGHT * typical * count) ** 0.5 / typical + 0.5) | 0;
  while (columns > MOST_COLUMNS || columns * widest + indent > LINE_WIDTH) columns--;
  if (columns < 2) return pieces;

  const widths = [];
  for (let index = 0; index < count; index++) {
    const width = widthOf(pieces[index]);
    if (index < columns) append(widths, width);
    else if (width > widths[index % columns]) widths[index % columns] = width;
  }
  const rows = [];
  let row = "";
  for (let index = 0; index < count; index++) {
    const piece = pieces[index];
    const padding = spaces(widths[index % columns] - widthOf(piece));
    row += alignsRight ? padding + piece : piece;
    if ((index + 1) % columns && index + 1 < count) {
      row += alignsRight ? ", " : ", " + padding;
    } else {
      append(rows, row);
      row = "";
    }
  }
  if (count < pieces.length) append(rows, pieces[count]);
  return rows;
}
