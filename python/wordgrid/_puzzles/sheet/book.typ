// Sets the pages that pdf.py describes. Users' text comes as data, and is never code.
#let book = json("book.json")
#let unit = 1mm / book.units_per_mm
#let drop = book.drop
#set page(paper: book.paper, margin: (x: 12.7mm, y: 14mm))
#set text(font: book.fonts, size: 9pt, top-edge: "baseline", bottom-edge: "baseline")

// The layout has only estimated each width, so what turns out wider than its room is squeezed.
#let fitted(line, room, ..style) = {
  let body = text(..style, line)
  let wide = measure(body).width
  if wide <= room { return body }
  box(scale(x: room / wide * 100%, reflow: true, box(width: wide + 1pt, body)))
}

#let tile(line, size, cell) = {
  box(width: cell, align(center, move(dy: drop * size, fitted(line, 0.9 * cell, size: size))))
}

// Each row is one paragraph, which is far quicker to set than a `place` for each tile.
#let tiles((rows, sizes, left, top, cell)) = {
  let boxes = ("": box(width: cell * unit))
  for (line, size) in sizes { boxes.insert(line, tile(line, size * unit, cell * unit)) }
  for (row, lines) in rows.enumerate() {
    let joined = lines.map(line => boxes.at(line)).join()
    place(dx: left * unit, dy: (top + (row + 0.5) * cell) * unit, box(width: 1000mm, joined))
  }
}

// The box is so wide that the line is never broken.
#let one-line((line, x, y, size, anchor, is-bold, is-rtl), room) = {
  let (side, share) = (left: (left, 0), center: (center, 0.5), right: (right, 1)).at(anchor)
  let body = fitted(line, room * unit, size: size * unit, weight: if is-bold { 700 } else { 400 })
  set text(dir: if is-rtl { rtl } else { ltr })
  place(left, dx: x * unit - share * 1000mm, dy: y * unit, box(width: 1000mm, align(side, body)))
}

#for sheet in book.pages {
  set text(lang: sheet.language, dir: ltr)
  page(footer: align(center, sheet.number), context align(center, box(width: sheet.width * unit, height: 100%, {
    set align(left)
    place(image(bytes(sheet.shapes), format: "svg", width: 100%))
    for (line, room) in sheet.headings { one-line(line, room) }
    if sheet.tiles != none { tiles(sheet.tiles) }
    for (line, room) in sheet.texts { one-line(line, room) }
  })))
}
