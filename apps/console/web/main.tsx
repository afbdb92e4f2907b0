import "@mantine/core/styles.css";
import "./style.css";
import { Badge, Button, createTheme, MantineProvider, Paper } from "@mantine/core";
import { createRoot } from "react-dom/client";
import { keepKey } from "./data/client.ts";
import { Shell } from "./shell.tsx";

const theme = createTheme({
  primaryShade: 8,
  components: {
    Badge: Badge.extend({
      defaultProps: { variant: "light", radius: "sm", tt: "none", fw: 600, flex: "none" },
    }),
    Button: Button.extend({ defaultProps: { variant: "default", size: "xs" } }),
    Paper: Paper.extend({ defaultProps: { withBorder: true, p: "md", radius: "md" } }),
  },
});

keepKey();
createRoot(document.getElementById("root") as HTMLElement).render(
  // The content security policy allows no style element, so style.css has the colours.
  <MantineProvider theme={theme} defaultColorScheme="auto" withCssVariables={false} withGlobalClasses={false}>
    <Shell />
  </MantineProvider>,
);
