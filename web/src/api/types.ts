import type { components } from "./schema";

export type Schemas = components["schemas"];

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
