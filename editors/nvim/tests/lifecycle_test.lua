local t = require("harness")
local user = require("user")

local function configure(options)
  vim.g.samewise = vim.tbl_extend("keep", options, { binary = vim.env.SAMEWISE_BINARY })
end

---A stand-in for the binary.
local function script(body)
  local path = vim.fn.tempname()
  user.write(path, "#!/bin/sh\n" .. body)
  vim.fn.setfperm(path, "rwx------")
  return path
end

local function without_ghc()
  local folder = vim.fn.tempname()
  vim.fn.mkdir(folder)
  assert(vim.uv.fs_symlink(vim.fn.exepath("git"), folder .. "/git"))
  return script(("PATH='%s' HOME='%s' exec \"$SAMEWISE_BINARY\" \"$@\""):format(folder, folder))
end

local function open_two_files()
  local root = user.project({ ["Maths.hs"] = user.MATHS, ["Other.hs"] = "module Other where" })
  for _, name in ipairs({ "Other.hs", "Maths.hs" }) do
    user.edit(root .. "/" .. name)
    t.settle()
  end
end

local function kill_server()
  local children = vim.api.nvim_get_proc_children(vim.fn.getpid())
  t.equal(1, #children)
  vim.uv.kill(children[1], "sigkill")
end

local function health()
  vim.cmd("silent checkhealth samewise")
  t.await("the report", function()
    return vim.bo.filetype == "checkhealth"
  end)
  return user.text()
end

t.test("stop, start, toggle and restart", function()
  user.open()
  user.break_half()
  vim.cmd("Samewise stop")
  t.equal({ {}, {}, "" }, { user.marks(), vim.diagnostic.get(), require("samewise").statusline() })
  vim.cmd("set filetype=haskell")
  t.settle()
  t.equal(false, require("samewise.server").is_running())
  vim.cmd("Samewise start")
  user.await_mark(user.HALF_HINT)
  vim.cmd("Samewise toggle")
  t.equal({}, user.marks())
  vim.cmd("Samewise toggle")
  user.await_mark(user.HALF_HINT)
  configure({ signs = false })
  vim.cmd("Samewise restart")
  user.await_mark("3 differs")
  t.equal({}, t.messages)
end)

t.test("a killed server comes back three times, and leaves no marks", function()
  user.open()
  user.replace("`div`", "`quot`")
  for count = 1, 4 do
    user.await_mark(user.HALF_HINT)
    kill_server()
    t.await("a message", function()
      return t.messages[count]
    end)
    t.contains(t.messages[count], count <= 3 and "(signal 9). Restarting" or "keeps ending")
  end
  t.settle()
  t.equal({ {}, {}, 4 }, { user.marks(), vim.diagnostic.get(), #t.messages })
  t.equal({}, user.clients())
  vim.cmd("Samewise start")
  user.await_mark(user.HALF_HINT)
end)

t.test("a server that cannot start is reported once, and the log says why", function()
  configure({ binary = script("echo 'out of order' >&2; read -r line; exit 3") })
  open_two_files()
  t.await_message("did not start (status 3)")
  open_two_files()
  t.equal(1, #t.messages)
  t.await("the log", function()
    vim.cmd("Samewise log")
    local text = user.text()
    vim.cmd.normal("q")
    return text:find("did not start") and text:find("out of order")
  end)
end)

t.test("a missing binary gives one message", function()
  configure({ binary = "samewise-is-not-here" })
  open_two_files()
  t.equal(1, #t.messages)
  t.contains(t.messages[1], "cargo install")
  vim.cmd("Samewise start")
  t.settle()
  t.equal(2, #t.messages)
  t.contains(health(), "cannot find the program `samewise-is-not-here`")
end)

t.test("a missing GHC gives one message", function()
  configure({ binary = without_ghc() })
  open_two_files()
  user.await_state("blocked")
  user.replace("`div`", "`quot`")
  t.await("the edit's check", function()
    local results = require("samewise").results() or {}
    return results.state == "blocked" and results.version == vim.b.changedtick
  end)
  t.await_message("GHC")
  t.equal(1, #t.messages)
  t.contains(user.marks()[1], "not checked")
  assert(health():find("ERROR ghc:"), user.text())
end)

t.test("a bad option is named, and nothing runs", function()
  for problem, options in pairs({
    ["vim.g.samewise must be a table"] = "yes",
    ["vim.g.samewise.auto_atach is not an option"] = { auto_atach = false },
    ["vim.g.samewise.budget must be a number, not a string"] = { budget = "5" },
    ["vim.g.samewise.debounce_ms must be finite"] = { debounce_ms = math.huge },
    ["vim.g.samewise.signs.proven is not a standing"] = { signs = { proven = "P" } },
    ["vim.g.samewise.signs.proved must be a string one or two"] = { signs = { proved = "yes" } },
  }) do
    vim.g.samewise, t.messages = options, {}
    open_two_files()
    t.equal({ 1, false }, { #t.messages, require("samewise.server").is_running() })
    t.contains(t.messages[1], problem)
    t.contains(health(), problem)
  end
end)

t.test("auto_attach chooses the files, and start overrules it", function()
  configure({
    auto_attach = function(buffer)
      return vim.endswith(vim.api.nvim_buf_get_name(buffer), "Other.hs")
    end,
  })
  open_two_files()
  local client = t.await("the server", function()
    return user.clients()[1]
  end)
  t.equal({ vim.fn.bufnr("Other.hs") }, vim.tbl_keys(client.attached_buffers))
  vim.cmd("Samewise start")
  user.await_state("done")
end)

t.test("an auto_attach that fails attaches nothing", function()
  configure({ auto_attach = error })
  user.edit(user.project() .. "/Maths.hs")
  t.await_message("auto_attach failed")
  t.equal(false, require("samewise.server").is_running())
end)

t.test("buffers that are no files start no server", function()
  vim.cmd("enew | set filetype=haskell")
  vim.cmd("new | file Scratch.hs | set filetype=haskell | set buftype=nofile")
  vim.cmd("new | file fugitive:///project/Maths.hs | set filetype=haskell")
  t.settle()
  t.equal(false, require("samewise.server").is_running())
end)

t.test("health reports the options, the binary, GHC and z3", function()
  local report = health()
  for _, part in ipairs({ "OK options", "OK binary: samewise", "OK ghc", "OK z3" }) do
    t.contains(report, part)
  end
end)

t.test("long messages cause no hit-enter prompt in a terminal", function()
  local init = vim.api.nvim_get_runtime_file("tests/init.lua", false)[1]
  local file = user.project() .. "/Maths.hs"
  local missing = "let g:samewise = {'binary': 'samewise-is-not-here'}"
  local job = vim.fn.jobstart(
    { vim.v.progpath, "--clean", "-u", init, "-c", missing, file },
    { term = true }
  )
  local function await_screen(part)
    t.await(part .. " on the screen", function()
      return user.text():find(part, 1, true)
    end)
    t.equal(nil, user.text():find("Press ENTER"))
  end
  await_screen("cargo install")
  vim.fn.chansend(job, "O-- typed")
  await_screen("-- typed")
  vim.fn.chansend(job, "\28\14:quitall!\r")
  t.equal({ 0 }, vim.fn.jobwait({ job }, 60000))
end)

t.run()
