import { SearchIcon } from "lucide-react";
import { useRef } from "react";
import { useKey } from "./useKey";

export function Search({ value, onChange }: { value: string; onChange: (text: string) => void }) {
  const input = useRef<HTMLInputElement>(null);
  useKey("/", () => input.current?.focus());
  return (
    <div className="relative min-w-0 grow">
      <SearchIcon className="absolute top-2.5 left-3 size-4 text-muted" />
      <input
        ref={input}
        type="search"
        aria-label="Search"
        placeholder="Search"
        maxLength={200}
        className="control pl-9"
        value={value}
        onChange={(event) => onChange(event.target.value)}
        onKeyDown={(event) => event.key === "Enter" && event.currentTarget.blur()}
      />
    </div>
  );
}
