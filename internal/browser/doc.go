// Package browser tests the HTML reports in headless Chromium. It is a module of
// its own, so that the library does not depend on a browser driver. Run it with
// .ci/browser.
package browser
