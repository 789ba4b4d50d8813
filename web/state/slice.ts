import type { Expiry, SliceKey, State } from "./state.ts";
import type { Store } from "./store.ts";

/** A part of the state that one feature owns. Each playground on a page has its own value of it. */
export class Slice<Value> implements SliceKey {
  constructor(
    readonly initial: Value,
    readonly expiry?: Expiry,
  ) {}

  of({ slices }: State): Value {
    return slices.has(this) ? (slices.get(this) as Value) : this.initial;
  }

  set(store: Store, value: Value): void {
    if (value !== this.of(store.state)) store.setSlice(this, value);
  }

  /** Changes some members of the value, if there is one. */
  update(store: Store, part: Partial<Value & object>): void {
    const value = this.of(store.state);
    if (value) this.set(store, { ...value, ...part });
  }
}
