import "../page/forms.ts";
