import { LIBRARY } from "./library.js";
import { serve } from "./serve.js";

await serve(LIBRARY);
