// Starts the page, or says that this browser is too old for it. Every browser must be able to read this
// file, so it is no module, and uses nothing newer than 2011's JavaScript.
(function () {
  var OLDEST = "Safari 15.4 (iOS 15.4), Chrome 104, Firefox 98";
  var page = document.currentScript.getAttribute("data-page");

  if (window.HTMLDialogElement && [].at && Object.hasOwn && CSS.supports("translate", "1px")) {
    var script = document.createElement("script");
    script.type = "module";
    script.src = page;
    document.head.appendChild(script);
    return;
  }

  var asking = new XMLHttpRequest();
  asking.onload = function () {
    var catalog = JSON.parse(asking.responseText);
    var notice = document.createElement("p");
    notice.className = "notice";
    notice.setAttribute("role", "alert");
    notice.dir = catalog.direction;
    notice.textContent = catalog.words["page.old_browser"].replace("{oldest}", OLDEST);
    document.body.appendChild(notice);
  };
  asking.open("GET", "/api/words");
  asking.send();
})();
