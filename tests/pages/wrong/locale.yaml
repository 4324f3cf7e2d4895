# The browser is one that a reader of the edition could have.

headless-name:
  steps: [{ action: screenshot }]

headless-client-hints:
  html: |
    <div id="mark" style="height:40px"></div><script>
    const worker = new Worker(URL.createObjectURL(new Blob(["postMessage([navigator.userAgent, navigator.userAgentData.brands])"])));
    Promise.all([
      navigator.userAgentData.getHighEntropyValues(["fullVersionList"]),
      fetch("/headers").then((answer) => answer.json()),
      new Promise((resolve) => { worker.onmessage = ({ data }) => resolve(data) }),
    ]).then((all) => {
      const texts = all.map((each) => JSON.stringify(each));
      if (texts.every((text) => text.includes("Chrom") && !/Headless/.test(text))) mark.className = "target";
      else mark.textContent = texts;
    });
    </script>
  steps: [{ action: waitFor, target: { css: .target } }, { action: screenshot }]

han-shapes:
  manual: &three { locales: [en, ja, zh-Hans] }
  steps: [{ action: screenshot }]
  differs: [ja, zh-Hans]

han-shapes-in-a-page-marked-english:
  manual: *three
  html: <p class="target" style="font-size:80px">直骨今海</p>
  steps: [{ action: screenshot }]
  differs: [ja, zh-Hans]

native-field-language:
  manual: { locales: [en, ja] }
  steps: [{ action: screenshot }]
  differs: [en, ja]
  warns: [BROWSER_LANGUAGE.*file field, LOCALES_ALIKE]

filled-date-and-time:
  manual: { locales: [en, zh-Hant] }
  html: <p class="target">2026</p><input type="date" data-testid="day"><input type="time" value="15:00"><input type="file" hidden>
  steps:
    - { action: fill, testid: day, text: "2026-03-04" }
    - { action: screenshot }
    - { action: expect, testid: day, value: "2026-03-04" }
    - { action: expect, target: { css: "input[lang], input[min]" }, count: 0 }
  differs: [en, zh-Hant]
