# yaml-language-server: $schema=schema.json
title: { en: Glossary, zh-Hant: 名詞解釋 }
section: { en: Reference, zh-Hant: 參考資料 }
