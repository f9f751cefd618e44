import { render } from "preact";

import { App } from "./app";
import "./style/index.css";

const root = document.getElementById("page");
if (root) render(<App />, root);
