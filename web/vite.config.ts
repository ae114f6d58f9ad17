import tailwindcss from "@tailwindcss/vite";
import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

export default defineConfig({
  plugins: [react(), tailwindcss()],
  resolve: { tsconfigPaths: true },
  build: {
    outDir: "../services/gateway/dealwright/gateway/static",
    emptyOutDir: true,
    // The Content-Security-Policy allows no `data:` addresses.
    assetsInlineLimit: 0,
    license: { fileName: "licenses.md" },
  },
  server: {
    proxy: { "/v1": { target: process.env.DEALWRIGHT_URL ?? "http://127.0.0.1:8400", ws: true } },
  },
});
