module MayEditPost where

data Role = Guest | Member | Moderator | Admin deriving (Eq, Show)

data User = User { userId :: Int, role :: Role, banned :: Bool } deriving (Eq, Show)

data Post = Post { authorId :: Int, locked :: Bool, ageMinutes :: Int } deriving (Eq, Show)

-- Whether a forum user is allowed to edit a post.
mayEditPost :: User -> Post -> Bool
mayEditPost user post = case role user of
  Admin -> True
  Moderator -> not (banned user)
  Member -> not (banned user) && own && not (locked post) && ageMinutes post <= 30
  Guest -> False
  where
    own = userId user == authorId post
