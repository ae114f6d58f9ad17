import { useQuery } from "@tanstack/react-query";
import { tenantQuery } from "@/api/queries";
import type { Fact } from "@/api/types";

/** The CRM record that a fact comes from, as a link if the tenant has said where its CRM is. */
export function Origin({ fact: { source, record } }: { fact: Fact }) {
  const template = useQuery(tenantQuery).data?.company?.crm_link;
  if (!template || !record) return <span className="text-xs text-muted">{source}</span>;
  return (
    <a
      href={template.replaceAll("{id}", encodeURIComponent(record))}
      target="_blank"
      rel="noreferrer"
      className="link text-xs font-normal"
    >
      {source}
    </a>
  );
}
