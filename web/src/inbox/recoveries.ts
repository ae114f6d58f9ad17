import type { InboxKind, Run } from "@/api/types";
import type { Look } from "@/ui/Button";
import type { Tone } from "@/ui/tones";
import { cancel, decide, redrive } from "./decisions";

type Remedy = {
  label: string;
  shortcut: string;
  look?: Look;
  withoutNote?: boolean;
  effect: string;
  done: string;
  send: (id: string, note: string) => Promise<Run>;
};

const reopen: Remedy = {
  label: "Reopen",
  shortcut: "O",
  effect: "The agents take it up again, and its mail goes through the gate.",
  done: "Reopened.",
  send: (id, note) => decide(id, { action: "reopen", note }),
};

const dismiss: Remedy = {
  label: "Dismiss",
  shortcut: "D",
  effect: "It leaves the inbox, and nothing more is sent.",
  done: "Dismissed.",
  send: (id, note) => decide(id, { action: "dismiss", note }),
};

type Recovery = { title: string; tone: Tone; advice: string; remedies: Remedy[] };

export const RECOVERIES: Record<Exclude<InboxKind, "review">, Recovery> = {
  unknown: {
    title: "This mail may or may not have left",
    tone: "bad",
    advice: "The mail server never confirmed it. Look in its log or your Sent folder first.",
    remedies: [
      {
        label: "Mark as sent",
        shortcut: "M",
        look: "primary",
        effect: "You know that it arrived. The run counts as answered.",
        done: "Marked as sent.",
        send: (id, note) => decide(id, { action: "dismiss", was_sent: true, note }),
      },
      {
        label: "Send again",
        shortcut: "G",
        look: "danger",
        effect: "If the first one did arrive, they get the same mail twice.",
        done: "It will be sent again.",
        send: (id, note) => decide(id, { action: "resend", note }),
      },
      dismiss,
    ],
  },
  refused: {
    title: "The mail server refused this mail",
    tone: "bad",
    advice: "They have had no answer. Reach them another way, or mend the cause and reopen it.",
    remedies: [
      { ...reopen, effect: "The same mail is tried again, to the same address." },
      dismiss,
    ],
  },
  failed: {
    title: "An agent failed",
    tone: "bad",
    advice: "Nothing is lost. Once the cause is mended, the run can go on from where it stopped.",
    remedies: [
      {
        label: "Redrive",
        shortcut: "G",
        look: "primary",
        withoutNote: true,
        effect: "The agents that failed try again.",
        done: "The agents are trying again.",
        send: redrive,
      },
      {
        label: "Cancel the run",
        shortcut: "C",
        look: "danger",
        effect: "The run ends for good. What it has already done stands.",
        done: "Cancelled.",
        send: cancel,
      },
    ],
  },
  reply: {
    title: "They replied",
    tone: "info",
    advice: "Follow-ups have stopped. Answer from your own mailbox, and then dismiss this.",
    remedies: [{ ...dismiss, look: "primary" }],
  },
  opt_out: {
    title: "They ask for no more mail",
    tone: "warn",
    advice: "Dismissing it opts the address out for good. If they meant something else, reopen it.",
    remedies: [
      {
        ...dismiss,
        label: "Opt out and dismiss",
        look: "primary",
        effect: "This address never gets mail again. It cannot be undone.",
        done: "Opted out.",
      },
      reopen,
    ],
  },
  complaint: {
    title: "They complain, or want to cancel",
    tone: "warn",
    advice: "Answer from your own mailbox, and then dismiss this. If it is a lead, reopen it.",
    remedies: [{ ...dismiss, look: "primary" }, reopen],
  },
  declined: {
    title: "No quote could be made",
    tone: "warn",
    advice: "The buyer has had no answer. Change the lines, or mend the cause and reopen it.",
    remedies: [reopen, dismiss],
  },
  expired: {
    title: "Nobody decided in time",
    tone: "plain",
    advice: "The review expired, and nothing was sent.",
    remedies: [{ ...reopen, look: "primary" }],
  },
  disqualified: {
    title: "This was not taken for a lead",
    tone: "plain",
    advice: "Nothing was sent. Reopen it if it deserves an answer.",
    remedies: [{ ...reopen, look: "primary" }],
  },
};
