import "./attention.js";
import "./stage.js";
import "../screens/whispers.js";
