import { type ReactNode, useEffect, useId, useRef } from "react";
import { Button, type Look } from "./Button";
import { Refusal } from "./Notice";

type Props = {
  title: string;
  confirm: string;
  look?: Look;
  /** Whether to start in the first field, and not on the button that confirms. */
  typing?: boolean;
  request: { isPending: boolean; error: Error | null };
  onConfirm: (form: FormData) => void;
  onClose: () => void;
  children: ReactNode;
};

/** A form over the page, which one request completes. */
export function Dialog(props: Props) {
  const { title, confirm, look = "primary", typing, request, onConfirm, onClose, children } = props;
  const id = useId();
  const dialog = useRef<HTMLDialogElement>(null);
  const button = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    dialog.current?.showModal();
    if (!typing) button.current?.focus();
  }, [typing]);
  return (
    <dialog
      ref={dialog}
      aria-labelledby={id}
      onClose={onClose}
      // Neither a held key nor a double click may both open this and confirm it.
      onKeyDown={(event) => event.repeat && event.key === "Enter" && event.preventDefault()}
      className="panel m-auto w-[min(30rem,100vw-2rem)] text-ink shadow-2xl backdrop:bg-shade motion-safe:animate-arrive"
    >
      <form
        className="space-y-4 p-5"
        onSubmit={(event) => {
          event.preventDefault();
          if (!request.isPending) onConfirm(new FormData(event.currentTarget));
        }}
      >
        <h2 id={id} className="text-base font-semibold">
          {title}
        </h2>
        {children}
        <Refusal error={request.error} />
        <div className="flex justify-end gap-2">
          <Button keys="Esc" onClick={() => dialog.current?.close()}>
            Cancel
          </Button>
          <Button
            ref={button}
            type="submit"
            look={look}
            keys="↵"
            disabled={request.isPending}
            onClick={(event) => event.detail > 1 && event.preventDefault()}
          >
            {confirm}
          </Button>
        </div>
      </form>
    </dialog>
  );
}
