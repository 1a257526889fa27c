// What the entries of the thread do. Listeners sit on the document, since entries come and go.
import "./code-blocks.ts";
import "./file-links.ts";
import "./options.ts";
import "./whole-output.ts";
