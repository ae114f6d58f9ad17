import { useQuery } from "@tanstack/react-query";
import { answer, api } from "@/api/client";
import mark from "@/shell/mark.svg";
import { Button } from "@/ui/Button";
import { Loaded } from "@/ui/Loaded";
import { Notice } from "@/ui/Notice";
import { leaveForProvider } from "./links";
import { useSession } from "./session";

export function SignInPage() {
  const notice = useSession((state) => state.notice);
  const ways = useQuery({ queryKey: ["ways"], queryFn: () => answer(api.GET("/v1/sign-in")) });
  return (
    <main className="grid min-h-dvh place-items-center p-4">
      <title>Sign in · Dealwright</title>
      <div className="panel w-full max-w-sm space-y-5 p-8">
        <img src={mark} alt="" className="size-10" />
        <h1 className="text-xl font-semibold tracking-tight">Sign in to Dealwright</h1>
        {notice && <Notice tone="warn">{notice}</Notice>}
        <Loaded query={ways}>
          {({ oidc }) =>
            oidc ? (
              <Button look="primary" className="w-full" onClick={leaveForProvider}>
                Continue with single sign-on
              </Button>
            ) : (
              <>
                <p className="text-muted">
                  Run this where Dealwright is installed, and open the link that it prints. Each
                  link works once.
                </p>
                <pre className="rounded-lg bg-sunken px-4 py-3">dealwright login</pre>
              </>
            )
          }
        </Loaded>
      </div>
    </main>
  );
}
