import "./attention.js";
import "./stage.js";
