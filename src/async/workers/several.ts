export { runRegress } from "../../regression/several/least-squares.js";
