import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import type { Proposal, Run, Schemas } from "@/api/types";
import { Draft } from "@/evidence/Draft";
import { sender } from "@/format/words";
import { Repricing } from "@/quote/Repricing";
import { useMay } from "@/session/session";
import { Button } from "@/ui/Button";
import { useKey } from "@/ui/useKey";
import { Action, Actions } from "./Action";
import { decide, preview } from "./decisions";
import { Editor } from "./Editor";
import { Outgoing } from "./Outgoing";
import { Reasons } from "./Reasons";
import { SendBack } from "./SendBack";
import { useSeen } from "./useSeen";

type Props = {
  run: Run;
  review: Schemas["Review"];
  proposal: Proposal;
  onDecided: (run: Run) => void;
};

export function Review({ run, review, proposal, onDecided }: Props) {
  const { hash } = proposal;
  const reviewer = useMay("reviewer");
  const seen = useSeen();
  const [editing, setEditing] = useState(false);
  const approval = useQuery({
    queryKey: ["approval", run.id, run.version],
    queryFn: () => preview(run.id, { action: "approve", hash }),
    enabled: reviewer,
  });
  useKey("e", reviewer && (() => setEditing(true)));

  if (editing) {
    return (
      <Editor {...{ run, review, proposal, seen, onDecided }} onClose={() => setEditing(false)} />
    );
  }
  const obstacle = approval.error?.message ?? approval.data?.obstacle;
  // The policy may have changed since the review opened.
  const { reasons, role } = approval.data ?? review;
  return (
    <>
      <Reasons {...{ review, reasons, role }} />
      <Repricing before={run.previous_proposal?.quote} after={proposal.quote} />
      <Draft proposal={proposal} facts={run.facts} />
      {reviewer && (
        <Actions hint={obstacle}>
          <Action
            {...{ run, onDecided }}
            label="Approve"
            shortcut="A"
            look="primary"
            disabled={!seen || !approval.data?.approves}
            question="Approve this mail?"
            send={(note) => decide(run.id, { action: "approve", hash, note })}
            done={`Approved the mail to ${sender(run.request)}.`}
          >
            <Outgoing run={run} proposal={proposal} />
          </Action>
          <Button keys="E" aria-keyshortcuts="E" onClick={() => setEditing(true)}>
            Edit
          </Button>
          <SendBack run={run} proposal={proposal} disabled={!seen} />
          <Action
            {...{ run, onDecided }}
            label="Reject"
            shortcut="R"
            look="danger"
            disabled={!seen}
            question="Reject this mail?"
            typing
            send={(note) => decide(run.id, { action: "reject", hash, note })}
            done={`Rejected the mail to ${sender(run.request)}.`}
          >
            <p className="text-muted">Nothing is sent to {proposal.to}. This is final.</p>
          </Action>
        </Actions>
      )}
    </>
  );
}
