import { render } from "preact";
import "./base.css";

render(<h1>Frameproof</h1>, document.body);
