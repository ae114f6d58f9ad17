import { answer, api } from "@/api/client";
import type { Decision } from "@/api/types";

const of = (id: string) => ({ params: { path: { id } } });

export const decide = (id: string, body: Decision) =>
  answer(api.POST("/v1/runs/{id}/review", { ...of(id), body }));

export const preview = (id: string, body: Decision) =>
  answer(api.POST("/v1/runs/{id}/review/preview", { ...of(id), body }));

export const redrive = (id: string) => answer(api.POST("/v1/runs/{id}/redrive", of(id)));

export const cancel = (id: string, note: string) =>
  answer(api.POST("/v1/runs/{id}/cancel", { ...of(id), body: { note } }));
