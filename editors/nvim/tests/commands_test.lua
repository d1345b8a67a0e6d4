local t = require("harness")
local user = require("user")

local function quickfix()
  return vim.tbl_map(function(item)
    return ("%d %s"):format(item.lnum, item.text:match("^%S+ %a+"))
  end, vim.fn.getqflist())
end

local function await_quickfix(expected)
  t.await("the list " .. vim.inspect(expected), function()
    return vim.deep_equal(expected, quickfix())
  end)
end

---The part of the last line that diff mode marks as changed.
local function changed_text()
  local line = vim.fn.getline("$")
  return (
    line:gsub("().", function(column)
      return vim.fn.synIDattr(vim.fn.diff_hlID("$", column), "name") ~= "DiffText" and ""
    end)
  )
end

t.test("show and diff put the versions side by side, and q closes them", function()
  local source = 'module Pair where\n\n(%|) :: Int -> Int -> (String, Int)\na %| b = ("same", 7)'
  user.open(user.project({ ["Pair.hs"] = source }) .. "/Pair.hs")
  user.replace("7", "8")
  user.await_mark("differs")
  local origin = vim.api.nvim_get_current_win()
  for _, words in ipairs({ "", "show", "diff " .. user.completions("Samewise diff ")[1] }) do
    vim.cmd("Samewise " .. words)
    t.await("the diff", function()
      return vim.wo.diff
    end)
    local windows = vim.api.nvim_tabpage_list_wins(0)
    t.equal({ "7", "8" }, {
      vim.api.nvim_win_call(windows[1], changed_text),
      vim.api.nvim_win_call(windows[2], changed_text),
    })
    local heading =
      vim.api.nvim_eval_statusline(vim.wo[windows[1]].winbar, { use_winbar = true }).str
    t.contains(heading, "%|")
    t.contains(heading, "HEAD")
    t.settle()
    t.equal({}, vim.lsp.get_clients({ bufnr = 0 }))
    vim.cmd.normal("q")
    t.equal({ origin }, vim.api.nvim_list_wins())
    t.equal(false, vim.wo.diff)
  end
  vim.cmd("Samewise show")
  t.await("the diff", function()
    return vim.wo.diff
  end)
  vim.cmd.quit()
  t.settle()
  t.equal({ origin }, vim.api.nvim_list_wins())
end)

t.test("hover, next and accept", function()
  local root = user.open()
  user.break_half()
  vim.cmd("Samewise hover")
  local float = t.await("the hover", function()
    return vim.api.nvim_list_wins()[2]
  end)
  t.contains(user.text(vim.api.nvim_win_get_buf(float)), "half (-1)")
  vim.api.nvim_win_close(float, true)

  vim.cmd("Samewise next")
  t.await("another counterexample", function()
    local mark = user.marks()[1] or ""
    return mark:find("was") and not mark:find(user.HALF_HINT, 1, true)
  end)
  vim.cmd("Samewise accept")
  user.await_mark("3 * accepted")
  t.contains(vim.fn.readblob(root .. "/.samewise-accepted"), "half")
end)

t.test("restore acts on the function at the cursor or the named one, and on no other", function()
  user.open()
  user.break_half()
  vim.fn.cursor(7, 1)
  vim.cmd("Samewise restore")
  t.await_message("the cursor is not in a function with a verdict")
  vim.cmd("Samewise restore double")
  t.await_message("`double` has not changed")
  t.contains(user.text(), "`quot`")
  vim.cmd("Samewise restore half")
  t.await("the old text", function()
    return user.text() == vim.trim(user.MATHS)
  end)
end)

t.test("an action that was chosen after an edit is dropped", function()
  user.open()
  user.break_half()
  local select = vim.ui.select
  vim.ui.select = function(actions, _, choose)
    user.replace("where", "where\n")
    choose(actions[2])
  end
  vim.cmd("Samewise actions")
  t.await_message("the buffer has changed")
  vim.ui.select = select
  t.contains(user.text(), "`quot`")
end)

t.test("longer searches again, up to a limit", function()
  vim.g.samewise = { binary = vim.env.SAMEWISE_BINARY, budget = 0.5 }
  local source = "module Say where\n\nsay :: Int -> IO ()\nsay n = print n"
  user.open(user.project({ ["Say.hs"] = source }) .. "/Say.hs")
  user.replace("print n", "print (n + 1)")
  user.await_mark("3 ? unchecked")
  user.await_state("done")
  user.pick("Samewise actions", "Search longer")
  t.await("the limit", function()
    if require("samewise").results().state == "done" then
      vim.cmd("Samewise longer")
    end
    return vim.list_contains(t.messages, "samewise: a longer search would tell nothing more.")
  end)
end)

t.test("cancel pauses a check", function()
  vim.g.samewise = { binary = vim.env.SAMEWISE_BINARY, debounce_ms = 60000 }
  user.open()
  user.replace("`div`", "`quot`")
  vim.cmd("Samewise cancel")
  user.await_state("paused")
  t.equal("samewise: paused", require("samewise").statusline())
end)

t.test("an hspec test is added in a new file", function()
  local root = user.open()
  user.break_half()
  user.pick("Samewise actions", "hspec")
  t.await("the new suite", function()
    return vim.api.nvim_buf_get_name(0) == root .. "/test/MathsSpec.hs"
  end)
  t.contains(user.text(), "half (-1)")
  t.contains(user.text(), "import Test.Hspec")
  t.await_message("MathsSpec.hs")
end)

t.test("baseline, by name and by picker", function()
  local root = user.project()
  user.write(root .. "/Maths.hs", user.MATHS:gsub("`div`", "`quot`"))
  user.git(root, "commit", "--all", "--message=Round towards zero")
  user.open(root .. "/Maths.hs")
  t.equal({ "now" }, user.completions("Samewise baseline n"))
  vim.cmd("Samewise baseline HEAD~1")
  user.await_mark(user.HALF_HINT)
  user.pick("Samewise baseline", "the last commit")
  t.await("no marks", function()
    return #user.marks() == 0
  end)
  vim.cmd("Samewise baseline nowhere")
  t.await_message("nowhere")
end)

t.test("compare, by name and by picker", function()
  user.open()
  t.equal({ "double" }, user.completions("Samewise compare d"))
  t.equal({ "Maths.twice" }, user.completions("Samewise compare double Maths.t"))
  t.equal({}, user.completions("Samewise compare double twice "))
  vim.cmd("Samewise compare double twice")
  t.contains(t.await_message("twice"), "proved")
  user.pick("Samewise compare", "Maths.half", "Maths.double")
  t.contains(t.await_message("half"), "differ")
end)

t.test("the quickfix list is worst first, and follows results while it is ours", function()
  user.open()
  local source = vim.api.nvim_get_current_win()
  user.replace("n `div` 2", "div n 2 + 0")
  user.replace("n + n", "n + 1")
  vim.cmd("Samewise quickfix")
  t.equal("quickfix", vim.bo.buftype)
  await_quickfix({ "6 double: differs", "3 half: proved" })
  vim.cmd("silent cfirst")
  t.equal({ source, 6 }, { vim.api.nvim_get_current_win(), vim.fn.line(".") })
  user.replace("n + 1", "n * 2")
  await_quickfix({ "3 half: proved", "6 double: proved" })
  t.equal(2, vim.fn.getqflist({ idx = 0 }).idx)

  vim.fn.setqflist({}, " ", { title = "other", items = { { lnum = 1, text = "not ours" } } })
  user.replace("n * 2", "n * 3")
  user.await_mark("differs")
  t.settle()
  t.equal({ "1 not ours" }, quickfix())
  vim.cmd("Samewise quickfix")
  t.equal({ "6 double: differs", "3 half: proved" }, quickfix())
end)

t.test("workspace checks files that are not open", function()
  local root = user.project()
  user.write(root .. "/Maths.hs", user.MATHS:gsub("`div`", "`quot`"))
  vim.fn.chdir(root)
  vim.cmd("Samewise workspace")
  t.await_message("1 differs")
  await_quickfix({ "3 half: differs" })
  vim.cmd("silent cfirst")
  user.await_mark(user.HALF_HINT)
  await_quickfix({ "3 half: differs" })
  t.equal(1, #user.marks())
end)

t.test("subcommands complete, and mistakes are named", function()
  t.equal({ "restart", "restore" }, user.completions("Samewise res"))
  t.equal({ "log" }, user.completions("silent Samewise  log"))
  t.equal({}, user.completions("Samewise log "))
  t.equal({}, user.completions("Samewise baseline "))
  vim.cmd("Samewise frobnicate")
  vim.cmd("Samewise cancel now")
  vim.cmd("Samewise cancel")
  vim.cmd("Samewise accept")
  t.settle()
  t.equal({
    "samewise: `frobnicate` is no subcommand. See :help :Samewise.",
    "samewise: `cancel` takes no arguments.",
    "samewise: the server is not running. Run :Samewise start.",
    "samewise: this buffer is not being checked. See :Samewise start.",
  }, t.messages)
end)

t.test("every subcommand has help", function()
  for _, name in ipairs(user.completions("Samewise ")) do
    vim.cmd.help(":Samewise-" .. name)
    t.contains(vim.fn.getline("."), "*:Samewise-" .. name .. "*")
  end
end)

t.run()
