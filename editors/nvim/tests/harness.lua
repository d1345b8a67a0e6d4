-- Runs tests one after another, each from a Neovim with no buffers and no server.
local M = {}

---Long enough for the first test to build the GHC worker on a busy machine.
local PATIENCE_MS = 120 * 1000

---@type string[] What the user was told in this test.
M.messages = {}

---@param what string
---@param condition fun(): any
---@return any value The condition's.
function M.await(what, condition)
  local value
  local function holds()
    value = condition()
    return not not value
  end
  if not vim.wait(PATIENCE_MS, holds, 10) then
    local known = require("samewise.results").by_uri
    error(
      ("waited in vain for %s\n%s\n%s"):format(what, vim.inspect(M.messages), vim.inspect(known))
    )
  end
  return value
end

---Lets all that is scheduled run, and what that schedules.
function M.settle()
  for _ = 1, 3 do
    local has_run = false
    vim.schedule(function()
      has_run = true
    end)
    M.await("the event loop", function()
      return has_run
    end)
  end
end

function M.equal(expected, actual)
  if not vim.deep_equal(expected, actual) then
    error(("expected %s\nbut got %s"):format(vim.inspect(expected), vim.inspect(actual)), 2)
  end
end

function M.contains(text, part)
  if not text:find(part, 1, true) then
    error(("%q is not in:\n%s"):format(part, text), 2)
  end
end

---@param part string
---@return string message
function M.await_message(part)
  return M.await("a message with " .. part, function()
    return vim.iter(M.messages):find(function(message)
      return message:find(part, 1, true)
    end)
  end)
end

local function reset()
  vim.cmd("Samewise stop")
  for _, client in ipairs(vim.lsp.get_clients()) do
    client:stop()
  end
  vim.cmd("silent! tabonly | silent! only | silent %bwipeout! | call setqflist([], 'f')")
  M.await("the servers to end", function()
    return #vim.api.nvim_get_proc_children(vim.fn.getpid()) == 0
      and #vim.lsp.get_clients({ _uninitialized = true }) == 0
  end)
  M.settle()
  require("samewise.server").switch_on()
  vim.g.samewise = { binary = vim.env.SAMEWISE_BINARY }
  M.messages, vim.v.errmsg = {}, ""
end

local tests = {}

---@param name string
---@param body fun()
function M.test(name, body)
  table.insert(tests, { name = name, body = body })
end

function M.run()
  vim.notify = function(message)
    table.insert(M.messages, message)
  end
  local status = 0
  for _, test in ipairs(tests) do
    local passed, failure = xpcall(function()
      test.body()
      M.settle()
      -- An error in a callback fails nothing by itself.
      M.equal("", vim.v.errmsg)
    end, debug.traceback)
    io.write(passed and "  ok    " or "  FAIL  ", test.name, "\n")
    if not passed then
      io.write(failure, "\n")
      status = 1
    end
    io.flush()
    reset()
  end
  os.exit(status)
end

return M
