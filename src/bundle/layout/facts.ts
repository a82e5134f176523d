import { describeFailure } from '../intake/contents';
import { InputError, type BundleFile, type Problem } from '../model';
import { pace } from '../turns';

/** What was learned from files, kept from one refresh to the next for as long as they do not change. */
export class Facts {
  private known = new Map<string, unknown>();
  private earlier = new Map<string, unknown>();
  private signal?: AbortSignal;
  problems: Problem[] = [];

  /** Starts a reading of the bundle. What the last one did not ask for is forgotten. */
  begin(signal: AbortSignal): void {
    [this.earlier, this.known] = [this.known, new Map<string, unknown>()];
    this.signal = signal;
    this.problems = [];
  }

  /** Undefined, with a problem noted, when the file cannot be read. */
  async of<T>(file: BundleFile, topic: string, learn: (file: BundleFile) => T | Promise<T>): Promise<T | undefined> {
    if (file.onDisk === undefined) return undefined;
    await pace(this.signal);
    const key = `${topic}\n${file.path}\n${file.stamp}`;
    const source = [this.known, this.earlier].find((facts) => facts.has(key));
    try {
      const fact = source ? (source.get(key) as T) : await learn(file);
      this.known.set(key, fact);
      return fact;
    } catch (error) {
      const message = error instanceof InputError ? error.message : describeFailure(error);
      this.problems.push({ file: file.path, message });
      return undefined;
    }
  }
}
