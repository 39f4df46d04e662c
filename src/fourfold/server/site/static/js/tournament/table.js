// The page with a tournament's cross table.

import "../page/header.js";
import { onPress } from "../page/voice.js";

onPress("#print", () => print());
