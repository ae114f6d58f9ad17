import { Plus, Sprout } from "lucide-react";
import { useState } from "react";
import { Link } from "wouter";
import type { Stage } from "@/api/types";
import { counted } from "@/format/numbers";
import { worded } from "@/format/words";
import { useLive } from "@/live/live";
import { useMay } from "@/session/session";
import { Button, buttonClass } from "@/ui/Button";
import { Empty } from "@/ui/Empty";
import { Page } from "@/ui/Page";
import { Search } from "@/ui/Search";
import { useSettled } from "@/ui/useSettled";
import { Column } from "./Column";
import { Line } from "./Line";
import { TryDialog } from "./TryDialog";

const COLUMNS: { title: string; stages: Stage[]; empty: string }[] = [
  {
    title: "With the agents",
    stages: ["queued", "research", "drafting", "gate", "delivery"],
    empty: "The agents have nothing to do.",
  },
  { title: "Waiting for a person", stages: ["review"], empty: "Nothing waits for a person." },
  { title: "Done", stages: ["done"], empty: "No run has finished yet." },
];

export function BoardPage() {
  const total = useLive((state) => state.counts?.total);
  const [search, setSearch] = useState("");
  const [stage, setStage] = useState<Stage>();
  const [trying, setTrying] = useState(false);
  const q = useSettled(search.trim());
  const tryIt = useMay("reviewer") && (
    <Button look="primary" onClick={() => setTrying(true)}>
      <Plus /> Try a request
    </Button>
  );
  return (
    <Page
      title="Board"
      about={total ? `${counted(total, "run")}, newest first` : "Every run, as it moves"}
      tools={
        <>
          <Search value={search} onChange={setSearch} />
          {tryIt}
        </>
      }
    >
      <Line chosen={stage} onChoose={setStage} />
      {total === 0 ? (
        <FirstSteps />
      ) : stage ? (
        <Column title={worded(stage)} stages={[stage]} q={q} empty="No run is here now." />
      ) : (
        <div className="grid gap-5 lg:grid-cols-3">
          {COLUMNS.map((column) => (
            <Column key={column.title} {...column} q={q} />
          ))}
        </div>
      )}
      {trying && <TryDialog onClose={() => setTrying(false)} />}
    </Page>
  );
}

function FirstSteps() {
  const upload = useMay("manager") && (
    <Link href="/settings/files" className={buttonClass("plain")}>
      Import your CRM
    </Link>
  );
  return (
    <Empty icon={Sprout} title="No runs yet" action={upload}>
      Each lead or quote request that arrives becomes a run, and moves along the line above.
    </Empty>
  );
}
