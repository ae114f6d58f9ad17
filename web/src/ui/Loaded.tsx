import { CircleAlert, LoaderCircle } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "./Button";
import { Empty } from "./Empty";

type Props<Data> = {
  query: { data: Data | undefined; error: Error | null; refetch: () => unknown };
  children: (data: Data) => ReactNode;
};

/** A query's data, or else why there is none. */
export function Loaded<Data>({ query, children }: Props<Data>) {
  if (query.data !== undefined) return children(query.data);
  if (query.error) {
    const retry = <Button onClick={() => query.refetch()}>Try again</Button>;
    return (
      <Empty icon={CircleAlert} title="This could not be loaded" action={retry}>
        {query.error.message}
      </Empty>
    );
  }
  return (
    <div role="status" aria-label="Loading" className="grid place-items-center py-12">
      <LoaderCircle className="size-5 text-muted motion-safe:animate-spin" />
    </div>
  );
}
