title: Library
locales: [en, ja]
app: { url: "file:app.html" }
screen: { width: 480, height: 240, scale: 1 }
