import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { answer, api } from "@/api/client";
import { queries, tenantQuery } from "@/api/queries";
import { Button } from "@/ui/Button";
import { Dialog } from "@/ui/Dialog";
import { toast } from "@/ui/Toast";
import { Changes } from "./Changes";
import { discard } from "./draft";

type Props = { inForce: string; text: string; replaces: number };

export function Publish({ inForce, text, replaces }: Props) {
  const [asking, setAsking] = useState(false);
  const save = useMutation({
    mutationFn: () => answer(api.PUT("/v1/policy", { body: { text, replaces } })),
    onSuccess: (tenant) => {
      queries.setQueryData(tenantQuery.queryKey, tenant);
      discard();
      setAsking(false);
      toast(`Version ${tenant.policy_version} is in force.`);
    },
    onError: () => void queries.invalidateQueries(tenantQuery),
  });
  const ask = () => {
    save.reset();
    setAsking(true);
  };
  return (
    <>
      <Button look="primary" disabled={text === inForce} onClick={ask}>
        Put in force
      </Button>
      {asking && (
        <Dialog
          title="Put these changes in force?"
          confirm="Put in force"
          request={save}
          onConfirm={() => save.mutate()}
          onClose={() => setAsking(false)}
        >
          <Changes before={inForce} after={text} />
        </Dialog>
      )}
    </>
  );
}
