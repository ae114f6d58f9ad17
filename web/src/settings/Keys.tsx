import { useQuery } from "@tanstack/react-query";
import { KeyRound } from "lucide-react";
import { useState } from "react";
import { answer, api } from "@/api/client";
import type { Schemas } from "@/api/types";
import { Badge } from "@/ui/Badge";
import { Button } from "@/ui/Button";
import { Dialog } from "@/ui/Dialog";
import { Empty } from "@/ui/Empty";
import { Loaded } from "@/ui/Loaded";
import { Panel } from "@/ui/Panel";
import { When } from "@/ui/When";
import { NewKey } from "./NewKey";

export function Keys() {
  const keys = useQuery({ queryKey: ["keys"], queryFn: () => answer(api.GET("/v1/keys")) });
  return (
    <div className="grid items-start gap-4 lg:grid-cols-[24rem_minmax(0,1fr)]">
      <NewKey onMade={keys.refetch} />
      <Panel title="Keys">
        <Loaded query={keys}>
          {(all) =>
            all.length ? (
              <ul>
                {all.toReversed().map((each) => (
                  <Key key={each.id} apiKey={each} onRevoked={keys.refetch} />
                ))}
              </ul>
            ) : (
              <Empty icon={KeyRound} title="No keys yet">
                A key lets your website or a script use the API, until you revoke it.
              </Empty>
            )
          }
        </Loaded>
      </Panel>
    </div>
  );
}

function Key({ apiKey, onRevoked }: { apiKey: Schemas["ApiKey"]; onRevoked: () => unknown }) {
  const { id, name, role, account, created_at, created_by, expires_at, revoked_at } = apiKey;
  const [asking, setAsking] = useState(false);
  const revoke = () => api.DELETE("/v1/keys/{id}", { params: { path: { id } } }).then(onRevoked);
  const expired = expires_at && Date.parse(expires_at) < Date.now();
  return (
    <li className="flex items-center justify-between gap-3 border-t py-3 last:pb-0">
      <div className="min-w-0">
        <p className="font-medium">
          {name} <Badge>{account ? `${role} for ${account}` : role}</Badge>
        </p>
        <p className="mt-0.5 text-xs text-muted">
          Made by {created_by} <When time={created_at} />
          {expires_at && !expired && (
            <>
              {" "}
              · expires <When time={expires_at} />
            </>
          )}
        </p>
      </div>
      {revoked_at || expired ? (
        <Badge tone="bad">{revoked_at ? "Revoked" : "Expired"}</Badge>
      ) : (
        <Button aria-label={`Revoke ${name}`} onClick={() => setAsking(true)}>
          Revoke
        </Button>
      )}
      {asking && (
        <Dialog
          title={`Revoke ${name}?`}
          confirm="Revoke"
          look="danger"
          onConfirm={revoke}
          onClose={() => setAsking(false)}
        >
          <p className="text-muted">Whatever uses this key is refused from now on, for good.</p>
        </Dialog>
      )}
    </li>
  );
}
