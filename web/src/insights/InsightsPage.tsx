import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { ChartColumn } from "lucide-react";
import { useState } from "react";
import { answer, api } from "@/api/client";
import type { Card, Funnel } from "@/api/types";
import { count, counted, share } from "@/format/numbers";
import { duration } from "@/format/time";
import { useRefresh } from "@/live/useRefresh";
import { Choice } from "@/ui/Choice";
import { Empty } from "@/ui/Empty";
import { Loaded } from "@/ui/Loaded";
import { Page } from "@/ui/Page";
import { DayChart } from "./DayChart";
import { FunnelChart } from "./FunnelChart";
import { Headlines } from "./Headlines";
import { ReasonRecords } from "./ReasonRecords";

const SPANS = [7, 30, 90].map((days) => [days, `${days} days`] as const);
const LINES = [
  [undefined, "All"],
  ["lead", "Leads"],
  ["quote", "Quotes"],
  ["renewal", "Renewals"],
] as const;

export function InsightsPage() {
  const [days, setDays] = useState(30);
  const [line, setLine] = useState<Card["line"]>();
  const query = useQuery({
    queryKey: ["funnel", days, line],
    queryFn: () =>
      answer(api.GET("/v1/views/funnel", { params: { query: { days, line: line && [line] } } })),
    placeholderData: keepPreviousData,
  });
  useRefresh(query);
  return (
    <Page
      title="Insights"
      about="Each run counts on the day that it arrived (UTC)"
      tools={
        <div className="flex grow flex-wrap gap-2 *:grow">
          <Choice label="Line" options={LINES} value={line} onChange={setLine} />
          <Choice label="Period" options={SPANS} value={days} onChange={setDays} />
        </div>
      }
    >
      <Loaded query={query}>
        {(funnel) =>
          funnel.milestones.received ? (
            <Charts funnel={funnel} />
          ) : (
            <Empty icon={ChartColumn} title={`No runs in these ${counted(days, "day")}`}>
              The funnel, the time to first answer and the reasons for reviews will show here.
            </Empty>
          )
        }
      </Loaded>
    </Page>
  );
}

function Charts({ funnel }: { funnel: Funnel }) {
  const { days } = funnel;
  return (
    <div className="space-y-4">
      <Headlines funnel={funnel} />
      <div className="grid items-start gap-4 lg:grid-cols-[2fr_3fr]">
        <FunnelChart funnel={funnel} />
        <ReasonRecords reasons={funnel.reasons} />
      </div>
      <div className="grid gap-4 lg:grid-cols-3">
        <DayChart
          title="Runs"
          days={days}
          measure={(day) => day.milestones.received}
          format={count}
        />
        <DayChart
          title="Median time to first answer"
          days={days}
          measure={(day) => day.first_answer.median}
          format={duration}
        />
        <DayChart
          title="Review rate"
          days={days}
          measure={({ reviewed, milestones: { drafted } }) => drafted && reviewed / drafted}
          ceiling={1}
          format={(rate) => share(rate, 1)}
        />
      </div>
    </div>
  );
}
