import { CircleCheck, OctagonX, TriangleAlert } from "lucide-react";
import type { Schemas } from "@/api/types";
import { routineLast, worded } from "@/format/words";
import { TONES } from "@/ui/tones";
import { When } from "@/ui/When";

type Props = Pick<Schemas["Review"], "reasons" | "role"> & { review: Schemas["Review"] };

export function Reasons({ review, reasons, role }: Props) {
  const [tone, Icon] = !reasons.length
    ? [TONES.good, CircleCheck]
    : role
      ? [TONES.warn, TriangleAlert]
      : [TONES.bad, OctagonX];
  return (
    <section aria-label="Reasons" className={`space-y-2.5 rounded-xl p-4 ${tone}`}>
      <div className="flex flex-wrap items-center gap-x-2 gap-y-1">
        <Icon className="size-4" />
        <h2 className="grow font-semibold">{verdict(reasons.length, role)}</h2>
        <p className="text-xs">
          {review.assignee && `For ${review.assignee} · `}
          Expires <When time={review.expires_at} />
        </p>
      </div>
      <ul className="space-y-1.5 text-ink empty:hidden sm:pl-6">
        {reasons
          .toSorted((a, b) => routineLast(a.code, b.code))
          .map(({ code, message }) => (
            <li key={code + message}>
              <span className="font-medium">{worded(code)}.</span> {message}
            </li>
          ))}
      </ul>
    </section>
  );
}

function verdict(reasons: number, role: Props["role"]) {
  if (!reasons) return "The policy has no reason to hold it";
  if (!role) return "Nobody may approve this as it stands";
  return `Needs ${role === "admin" ? "an" : "a"} ${role}`;
}
