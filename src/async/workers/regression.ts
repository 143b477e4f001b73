export { runFit } from "../../regression/polynomial/least-squares.js";
