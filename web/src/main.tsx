import "@fontsource-variable/inter";
import "./style.css";
import { QueryClientProvider } from "@tanstack/react-query";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { queries } from "./api/queries";
import { redeemLink } from "./session/links";
import { App } from "./shell/App";

// Outside React, which may run an effect twice: a link works once.
redeemLink();
addEventListener("hashchange", redeemLink);

createRoot(document.getElementById("root") as HTMLElement).render(
  <StrictMode>
    <QueryClientProvider client={queries}>
      <App />
    </QueryClientProvider>
  </StrictMode>,
);
