-- Joins the pages of the proof to docs/research/paper.md, and adapts them to print.

-- Each page, and where not all of it is wanted, the sections to keep or to leave out.
local PAGES = {
  { "method", keep = { "What is counted", "Un-moves", "The bare-king lemma" } },
  { "bounds-counting" },
  { "bounds-upper", omit = { "The quick bound" } },
  { "bounds-lower", omit = { "The quick bound", "Small boards" } },
  { "verify" },
  { "census", keep = { "By ply", "By kind" } },
  { "references", omit = { "Solitaires" } },
}
local text = pandoc.utils.stringify

local function typst(source)
  return pandoc.RawBlock("typst", source)
end

local function read(page)
  local file = assert(io.open("docs/research/" .. page[1] .. ".md"))
  local blocks, kept, wanted = pandoc.read(file:read("a"), "gfm+smart").blocks, pandoc.Blocks({}), true
  local named, found = pandoc.List(page.keep or page.omit or {}), 0
  for _, block in ipairs(blocks) do
    if block.t == "Header" and block.level == 2 then
      local is_named = named:includes(text(block))
      found = found + (is_named and 1 or 0)
      wanted = is_named == (page.keep ~= nil)
    end
    if wanted then kept:insert(block) end
  end
  assert(found == #named, page[1] .. ".md lacks a section that the paper names")
  return kept
end

-- A diagram is a block of text that starts with the numbers of the files. A key may follow a rank.
local function diagram(block)
  if not block.text:match("^9 8 7 6 5 4 3 2 1\n") then return end
  local ranks, key = {}, {}
  for cells, rank, rest in block.text:gmatch("\n(" .. ("%S "):rep(9) .. ") (%l)([^\n]*)") do
    table.insert(ranks, ("%q,"):format(cells .. rank))
    local signs, meaning = rest:sub(1, 14):match("^%s*(.-)%s*$"), rest:sub(15)
    if meaning ~= "" then table.insert(key, ("(%q, %q),"):format(signs, (meaning:gsub("'", "’")))) end
  end
  return typst(("#diagram((%s), (%s))"):format(table.concat(ranks), table.concat(key)))
end

-- 1.033e69 gets its power of ten, and 2^m and 2^(a + k) their exponents.
local function powers(inlines)
  local i = 1
  while i <= #inlines do
    local word = inlines[i].t == "Str" and inlines[i].text or ""
    while word:match("%^%([^)]*$") and inlines[i + 1] do word = word .. text({ inlines:remove(i + 1) }) end
    local before, power, after = word:match("^([^%w]*%d[%d.]*)e(%-?%d+)([^%w]*)$")
    if before then
      before = (before == "1" and "" or before .. "\u{a0}×\u{a0}") .. "10"
    else
      before, power, after = word:match("^(.-)%^%((.-)%)(.*)$")
      if not before then before, power, after = word:match("^(.-)%^(%w+)(.*)$") end
    end
    if not before then before, power, after = word:match("^(.-)%^(|%w|)(.*)$") end
    if before then
      inlines[i] = pandoc.Span({ before, pandoc.Superscript((power:gsub("^%-", "−"))), after })
    end
    i = i + 1
  end
  return inlines
end

function Pandoc(paper)
  local pages = { { "paper" }, table.unpack(PAGES) }
  local labels = {}
  for _, page in ipairs(pages) do
    page.blocks = read(page):walk({
      Header = function(header)
        header.identifier = page[1] .. (header.level > 1 and "--" .. header.identifier or "")
        labels[header.identifier] = true
        return header
      end,
    })
  end

  local body = pandoc.Blocks({})
  for _, page in ipairs(pages) do
    if page[1] == "references" then body:insert(typst("#set heading(numbering: none)\n#set par(justify: false)")) end
    -- A link leads to its section, or if that is not in the paper, names its page in a footnote.
    body:extend(page.blocks:walk({
      Link = function(link)
        if link.target:match("^https?:") then return end
        local file, section = link.target:match("^([^#]*)#?(.*)$")
        local label = (file == "" and page[1] or file:gsub("%.md$", "")) .. (section ~= "" and "--" .. section or "")
        if labels[label] then return pandoc.Link(link.content, "#" .. label) end
        local path = ("docs/research/" .. (file == "" and page[1] .. ".md" or file)):gsub("research/%.%./", "")
        assert(io.open(path), "a link leads to " .. path):close()
        return link.content .. { pandoc.Note(pandoc.Plain({ pandoc.Code(path), " in the repository." })) }
      end,
      Image = function(image) return pandoc.Image({}, "docs/research/" .. image.src, "", { width = "85%" }) end,
      CodeBlock = diagram,
      Inlines = powers,
    }))
  end

  -- paper.md starts with the title, then the abstract under its heading, then the introduction.
  paper.meta.title = body:remove(1).content
  body:remove(1)
  paper.meta.abstract = pandoc.Blocks({ body:remove(1) })
  body[1].level = 1
  return pandoc.Pandoc(body, paper.meta)
end
