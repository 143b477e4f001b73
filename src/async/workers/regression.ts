export { runFit } from "../../regression/least-squares.js";
