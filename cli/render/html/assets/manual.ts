// Runs in the reader's browser, in manual.html and in each page of the site.
import { enableMenu } from "./menu.js";
import { enablePictureViewer } from "./picture-viewer.js";
import { receivePictures } from "./pictures.js";
import { enableChapterPrinting } from "./printing.js";
import { followReading } from "./reading.js";
import { enableSearch } from "./search/field.js";
import { enableThemeButton } from "./theme.js";

receivePictures();
enableMenu();
enableThemeButton();
enablePictureViewer();
enableChapterPrinting();
followReading();
enableSearch(document.currentScript?.dataset.search);
