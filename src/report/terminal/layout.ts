import { printable } from '../../logs';

export interface TextStyle {
  width: number;
  colour: boolean;
}

const codes = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33, cyan: 36 } as const;

/** Collects lines for a terminal. All text passes through `printable`, so the only escape codes are its own. */
export class Page {
  private readonly lines: string[] = [];

  constructor(readonly style: TextStyle) {}

  /** Wraps at spaces outside backticks, so that a command can be copied whole. */
  paragraph(text: string, { bullet = '', tint }: { bullet?: string; tint?: keyof typeof codes } = {}): this {
    const rows = [''];
    for (const word of printable(text).match(/(?:`[^`]*`|\S)+/g) ?? []) {
      const row = rows.at(-1)!;
      if (row && bullet.length + row.length + word.length >= this.style.width) rows.push(word);
      else rows[rows.length - 1] = row ? `${row} ${word}` : word;
    }
    for (const [index, row] of rows.entries()) {
      const painted = tint ? this.paint(row, tint) : row.replace(/`[^`]*`/g, (code) => this.paint(code, 'cyan'));
      this.lines.push(`${index === 0 ? bullet : ' '.repeat(bullet.length)}${painted}`);
    }
    return this;
  }

  /** One line, never wrapped. */
  line(text: string, tint?: keyof typeof codes): this {
    const plain = printable(text).replaceAll('\n', ' ');
    this.lines.push(tint ? this.paint(plain, tint) : plain);
    return this;
  }

  heading(text: string): this {
    return this.line('').line(text, 'bold');
  }

  toString(): string {
    return `${this.lines.join('\n')}\n`;
  }

  private paint(text: string, tint: keyof typeof codes): string {
    return this.style.colour ? `\x1b[${codes[tint]}m${text}\x1b[0m` : text;
  }
}
