import type { Run } from "@/api/types";

/** Who wrote, in a line. */
export function introduction({ request, account }: Run) {
  const company = account?.name || request.company || request.account;
  return [request.title, company].filter(Boolean).join(" · ") || (request.name && request.email);
}
