import type { components } from "./schema";

/** As the client gives it, which types a pair as a list. */
type Received<Type> = Type extends (infer Item)[]
  ? Received<Item>[]
  : Type extends object
    ? { [Key in keyof Type]: Received<Type[Key]> }
    : Type;

export type Schemas = Received<components["schemas"]>;

export type Card = Schemas["Card"];
export type Decision = Schemas["Decision"];
export type Fact = Schemas["Fact"];
export type Funnel = Schemas["Funnel"];
export type Mode = Schemas["Page"]["mode"];
export type Proposal = Schemas["Proposal"];
export type Quote = Schemas["Quote"];
export type Role = Schemas["Principal"]["role"];
export type Run = Schemas["Run"];
export type RunView = Schemas["RunView"];
export type Stage = Card["stage"];
export type InboxKind = NonNullable<Card["inbox"]>;
