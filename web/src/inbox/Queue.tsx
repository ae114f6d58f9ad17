import { Link } from "wouter";
import type { useCards } from "@/live/useCards";
import { Brief } from "@/run/Brief";
import { Button } from "@/ui/Button";
import { Loaded } from "@/ui/Loaded";

type Props = { list: ReturnType<typeof useCards>; openId?: string; empty: string };

const reveal = (item: HTMLElement | null) => void item?.scrollIntoView({ block: "nearest" });

export function Queue({ list, openId, empty }: Props) {
  return (
    <div className="grow overflow-y-auto">
      <Loaded query={list}>
        {(cards) =>
          cards.length ? (
            <ul>
              {cards.map((card) => (
                <li key={card.id} ref={card.id === openId ? reveal : null} className="border-b">
                  <Link
                    href={`/inbox/${card.id}`}
                    aria-current={card.id === openId}
                    className="block px-4 py-3 -outline-offset-2 hover:bg-canvas aria-[current=true]:bg-canvas aria-[current=true]:shadow-[inset_3px_0_var(--color-accent)]"
                  >
                    <Brief card={card} />
                  </Link>
                </li>
              ))}
            </ul>
          ) : (
            <p className="px-6 py-12 text-center text-muted">{empty}</p>
          )
        }
      </Loaded>
      {list.more && (
        <Button look="quiet" className="my-2 w-full" onClick={list.more}>
          Show more
        </Button>
      )}
    </div>
  );
}
