import type { Funnel } from "@/api/types";
import { dollars } from "@/format/money";
import { count, counted, share } from "@/format/numbers";
import { duration } from "@/format/time";
import { Figure } from "@/ui/Figures";

export function Headlines({ funnel }: { funnel: Funnel }) {
  const { first_answer, reviewed, review_rate, shadow, cost } = funnel;
  const { median, p90 } = first_answer;
  return (
    <dl className="grid grid-cols-2 gap-4 *:rounded-xl *:border *:bg-surface *:p-4 lg:grid-cols-4">
      <Figure
        label="Time to first answer"
        about={p90 === null ? "No mail has left yet" : `Median; 9 in 10 within ${duration(p90)}`}
      >
        {median === null ? "–" : duration(median)}
      </Figure>
      <Figure label="Review rate" about={`${counted(reviewed, "draft")} waited for a person`}>
        {review_rate === null ? "–" : share(review_rate, 1)}
      </Figure>
      <Figure
        label="Shadow agreement"
        about={
          shadow.decided
            ? `${count(shadow.agreed)} of ${count(shadow.decided)} approved as drafted`
            : "No shadow run was decided"
        }
      >
        {share(shadow.agreed, shadow.decided)}
      </Figure>
      <Figure
        label="Cost per completed run"
        about={
          cost.total_micros
            ? `${dollars(cost.total_micros)} in all, with failed attempts`
            : "Nothing was spent on models"
        }
      >
        {cost.per_completed_micros === null ? "–" : dollars(cost.per_completed_micros)}
      </Figure>
    </dl>
  );
}
