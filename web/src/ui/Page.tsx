import type { ReactNode } from "react";

type Props = { title: string; about?: ReactNode; tools?: ReactNode; children: ReactNode };

export function Page({ title, about, tools, children }: Props) {
  return (
    <div className="mx-auto max-w-7xl space-y-5 p-4 md:p-8">
      <title>{`${title} · Dealwright`}</title>
      <div className="flex flex-wrap items-center justify-between gap-3">
        <div className="min-w-0">
          <h1 className="text-2xl font-semibold tracking-tight">{title}</h1>
          {about && <p className="mt-0.5 text-muted">{about}</p>}
        </div>
        {tools && <div className="flex items-center gap-2 max-sm:w-full">{tools}</div>}
      </div>
      {children}
    </div>
  );
}
