local t = require("harness")
local user = require("user")
local samewise = require("samewise")

local DIFFERS = "3 ≠ differs " .. user.HALF_HINT

local function await_diagnostics(count)
  t.await("diagnostics", function()
    return #vim.diagnostic.get() == count
  end)
end

t.test("a breaking edit, a code action, then a safe edit", function()
  user.open()
  t.equal({ {}, "" }, { user.marks(), samewise.statusline() })

  user.break_half()
  await_diagnostics(1)
  t.equal({ DIFFERS }, user.marks())
  t.equal("samewise: 1 differs", samewise.statusline())

  user.pick("Samewise actions", "Restore the old version of half")
  t.equal(vim.trim(user.MATHS), user.text())
  await_diagnostics(0)

  user.replace("n + n", "n * 2")
  user.await_mark("6 ✓ proved")
  user.await_state("done")
  t.equal(1, #user.marks())
  t.equal("samewise: 1 proved", samewise.statusline())
  t.equal({}, t.messages)
end)

t.test("an edit takes back `proved` before the server has heard of it", function()
  user.open()
  user.replace("n + n", "n * 2")
  user.await_mark("6 ✓ proved")
  local outdated = samewise.results()
  user.replace("n * 2", "n * 3")
  t.equal({ "6 · checking…" }, user.marks())
  t.equal("samewise: checking…", samewise.statusline())

  -- As if it had been on its way during the edit.
  user
    .clients()[1].handlers
    ["samewise/results"](nil, outdated, { client_id = user.clients()[1].id })
  t.equal({ "6 · checking…" }, user.marks())
  user.await_mark("6 ≠ differs")
end)

t.test("marks follow their functions, through code that does not compile", function()
  user.open()
  user.break_half()
  user.replace("where", "where\n\nbroken = (")
  t.equal({ "5 · checking…" }, user.marks())
  user.await_state("blocked")
  t.equal({ "5 · not checked" }, user.marks())
  t.equal({}, t.messages)
end)

t.test("reloading a file drops its verdicts, and checking goes on", function()
  user.open()
  user.break_half()
  vim.cmd("silent edit!")
  t.await("no marks", function()
    return #user.marks() == 0
  end)
  user.await_state("done")
  user.break_half()
  t.equal({ DIFFERS }, user.marks())
end)

t.test("a renamed buffer is checked under its new name alone", function()
  local root = user.open()
  user.break_half()
  vim.cmd("silent file " .. vim.fn.fnameescape(root .. "/Sums.hs"))
  user.replace("`quot`", "`div`")
  t.equal({}, user.marks())
  user.await_mark("half (-1): was 0, now -1")
  t.equal("samewise: 1 differs", samewise.statusline())
  vim.cmd("silent write")
  user.replace("`div`", "`quot`")
  t.await("the verdict to go", function()
    return #user.marks() == 0
  end)
end)

t.test("nothing is shown twice with hints, lenses and diagnostics all on", function()
  local before = vim.diagnostic.config()
  vim.diagnostic.config({ virtual_text = true, virtual_lines = true, signs = true })
  user.open()
  t.equal(false, vim.lsp.inlay_hint.is_enabled({ bufnr = 0 }))
  vim.lsp.inlay_hint.enable(true, { bufnr = 0 })
  user.break_half()
  await_diagnostics(1)
  local params = {
    textDocument = { uri = vim.uri_from_bufnr(0) },
    range = { start = { line = 0, character = 0 }, ["end"] = { line = 9, character = 0 } },
  }
  for _, method in ipairs({ "textDocument/codeLens", "textDocument/inlayHint" }) do
    t.equal({}, user.clients()[1]:request_sync(method, params, 60000, 0).result)
  end
  t.equal({ DIFFERS }, user.marks())
  t.equal(true, vim.diagnostic.config().virtual_text)
  vim.diagnostic.config(before)
end)

t.test("without virtual text there are lenses, which open the diff", function()
  vim.g.samewise =
    { binary = vim.env.SAMEWISE_BINARY, virtual_text = false, signs = { differs = "D" } }
  user.open()
  user.replace("`div`", "`quot`")
  user.await_mark("3 D")
  t.equal({ "3 D" }, user.marks())
  local client, params = user.clients()[1], { textDocument = { uri = vim.uri_from_bufnr(0) } }
  local lens = client:request_sync("textDocument/codeLens", params, 60000, 0).result[1]
  t.equal("samewise: differs", lens.command.title)
  client:exec_cmd(lens.command, { bufnr = 0 })
  t.await("the diff", function()
    return vim.wo.diff
  end)
end)

t.test("one server checks two projects, and literate files", function()
  user.open()
  user.break_half()
  local literate = "Prose.\n\n" .. vim.trim(user.MATHS):gsub("[^\n]+", "> %0")
  user.open(user.project({ ["Maths.lhs"] = literate }) .. "/Maths.lhs")
  user.break_half()
  t.equal(1, #user.clients())
  vim.cmd("Samewise quickfix")
  local columns = vim.tbl_map(function(item)
    return item.col
  end, vim.fn.getqflist())
  table.sort(columns)
  t.equal({ 1, 3 }, columns)
end)

t.run()
