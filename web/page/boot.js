// Runs before all else, and speaks up if the page cannot start. It keeps to the JavaScript of 2009,
// since it must also run in the browsers that it turns away.

(function () {
  var RETRY_MS = 2000;
  var OWN_FILES = 'script[src^="static/"], link[rel=stylesheet][href^="static/"]';
  var page = document.documentElement;

  /** @param {string} words */
  function say(words) {
    var line = document.getElementById('boot');
    if (line) line.textContent = words;
    else addEventListener('DOMContentLoaded', say.bind(null, words));
  }

  /** A reload while the server is away would leave only the browser's own error page. */
  function reloadOnceReachable() {
    fetch('static/version').then(function (response) {
      if (response.ok) location.reload();
      else retryLater();
    }, retryLater);
  }

  function retryLater() {
    setTimeout(reloadOnceReachable, RETRY_MS);
  }

  // These are the latest features that the page needs.
  if (!window.CSS || !CSS.supports('selector(&)') || !CSS.supports('selector(:has(a))')) {
    page.setAttribute('data-unusable', '');
    say(
      'This browser is too old for this page, which needs Safari 16.5, Chrome 112, Firefox 121 or later. The same games can be played with nc, telnet or ssh.'
    );
    return;
  }

  // A browser never asks again for a module that has failed, until the page is loaded afresh.
  addEventListener(
    'error',
    function (error) {
      var file = error.target;
      var isNeeded = file instanceof Element && file.matches(OWN_FILES);
      if (!isNeeded || page.hasAttribute('data-unusable')) return;
      page.setAttribute('data-unusable', '');
      say('A part of the page did not arrive. Trying again.');
      retryLater();
    },
    true
  );
})();
