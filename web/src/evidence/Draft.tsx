import clsx from "clsx";
import { Fragment } from "react";
import type { Fact, Proposal } from "@/api/types";
import { QuoteTable } from "@/quote/QuoteTable";
import { type Cited, citedIn, pointing, usePointed } from "./claims";
import { Sources } from "./Sources";

/** The mail as it would leave, with each claim linked to what it rests on. */
export function Draft({ proposal, facts }: { proposal: Proposal; facts: Fact[] }) {
  const { body, quote, sender } = proposal;
  const cited = citedIn(proposal);
  return (
    <>
      {quote && <QuoteTable quote={quote} />}
      <section aria-label="Mail" className="panel">
        <div className="border-b px-5 py-3">
          <h2 className="text-base font-semibold">{proposal.subject}</h2>
          <p className="text-xs text-muted">
            To {proposal.to}
            {sender?.name && ` · from ${sender.name}`}
          </p>
        </div>
        <p lang={proposal.language} className="px-5 py-4 text-[15px]/6 whitespace-pre-wrap">
          {cited.map((claim, place) => (
            <Fragment key={claim.number}>
              {body.slice(cited[place - 1]?.end ?? 0, claim.start)}
              <Claim claim={claim} />
            </Fragment>
          ))}
          {body.slice(cited.at(-1)?.end ?? 0).trimEnd()}
        </p>
        {cited.length > 0 && <Sources cited={cited} facts={facts} />}
      </section>
    </>
  );
}

function Claim({ claim: { number, text } }: { claim: Cited }) {
  const marked = usePointed((state) => state.number === number);
  return (
    <a
      href={`#source-${number}`}
      {...pointing(number)}
      className={clsx(
        "rounded-sm underline decoration-accent/60 decoration-dotted underline-offset-4",
        marked && "bg-accent-soft",
      )}
    >
      {text}
      <sup className="ml-0.5 font-semibold text-accent select-none">{number}</sup>
    </a>
  );
}
