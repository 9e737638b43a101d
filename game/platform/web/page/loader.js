// The loading screen. It is in the page itself, and so old that any browser can run it and say why
// it can go no further.
(function () {
  var release = JSON.parse(document.getElementById("release").textContent);
  var notice = document.getElementById("notice");
  var words = release.words[language()];

  function language() {
    var names = navigator.languages || [];
    for (var at = 0; at < names.length; at++) {
      if (/^zh.(hant|tw|hk|mo)/i.test(names[at])) return "zh-Hant";
      if (/^zh/i.test(names[at])) return "zh-Hans";
      if (release.words[names[at].slice(0, 2)]) return names[at].slice(0, 2);
    }
    return "en";
  }

  function fail(text) {
    notice.hidden = false;
    notice.querySelector("p").textContent = text;
    notice.querySelector("p").setAttribute("role", "alert");
    notice.querySelector("progress").hidden = true;
  }

  notice.querySelector("p").textContent = words.loading;
  if (!(
    window.WebAssembly &&
    WebAssembly.Tag &&
    window.DecompressionStream &&
    window.Path2D &&
    Path2D.prototype.roundRect
  )) {
    fail(words.unsupported);
    return;
  }
  window.stepwell = { release: release, words: words, fail: fail };
  var script = document.createElement("script");
  script.type = "module";
  script.src = release.scripts + "main.js";
  script.onerror = function () {
    fail(words.failed);
  };
  document.head.appendChild(script);
})();
