import "./forms/click-guard.js";
import "./forms/requests.js";
import "./forms/controls.js";
import "./forms/dialogs.js";
import { adoptFields } from "./forms/autosave.js";
import "./texts/news.js";
import "./texts/toolbar.js";
import "./screens/roll-builder.js";
import "./live/socket.js";
import "./screens/journal.js";
import "./screens/sessions.js";
import "./screens/search.js";
import "./signals/remote.js";
import "./forms/progress.js";
import "./screens/growth.js";
import { restorePane } from "./screens/panes.js";

adoptFields();
restorePane();
