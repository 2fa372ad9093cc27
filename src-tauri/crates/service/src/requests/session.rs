//! One session's timeline, windows and history.

use ctxscope_core::transcript::{Family, SessionKey};
use ctxscope_core::window::{
    ItemDetail, Message, Moment, Outline, Subagent, TextPage, Timeline, Window,
};

use crate::{Answer, Service};

requests!(
    impl Service {
        pub fn timeline(&self, session: SessionKey) -> Answer<Timeline> {
            Ok(self.analysis(&session)?.timeline())
        }

        pub fn window(&self, session: SessionKey, moment: Moment) -> Answer<Window> {
            Ok(self.analysis(&session)?.window_at(moment)?)
        }

        /// The treemap's figure for each family, without the tiles.
        pub fn families(&self, session: SessionKey, request: usize) -> Answer<(usize, Vec<(Family, u32)>)> {
            let tiles = self.analysis(&session)?.window(request)?.tiles;
            let sum = |family| tiles.iter().filter(|tile| tile.family == family).map(|tile| tile.tokens).sum();
            Ok((request, Family::ALL.map(|family| (family, sum(family))).into()))
        }

        pub fn detail(
            &self,
            session: SessionKey,
            moment: Moment,
            id: String,
            from: usize,
        ) -> Answer<ItemDetail> {
            let analysis = self.analysis(&session)?;
            Ok(analysis.detail(&analysis.tile(moment, &id)?, from))
        }

        /// To copy. It can be far more than a page shows.
        pub fn whole_tile(
            &self,
            session: SessionKey,
            moment: Moment,
            id: String,
        ) -> Answer<String> {
            let analysis = self.analysis(&session)?;
            Ok(analysis.text(&analysis.tile(moment, &id)?))
        }

        pub fn subagents(&self, session: SessionKey) -> Answer<Vec<Subagent>> {
            Ok(self.analysis(&session)?.subagents())
        }

        pub fn outline(&self, session: SessionKey) -> Answer<Outline> {
            Ok(self.analysis(&session)?.outline())
        }

        pub fn find(&self, session: SessionKey, text: String) -> Answer<Vec<usize>> {
            Ok(self.analysis(&session)?.find(&text))
        }

        pub fn messages(&self, session: SessionKey, indexes: Vec<usize>) -> Answer<Vec<Message>> {
            Ok(self.analysis(&session)?.messages(&indexes))
        }

        pub fn message_text(
            &self,
            session: SessionKey,
            index: usize,
            from: usize,
        ) -> Answer<TextPage> {
            Ok(TextPage::of(&self.whole_message(session, index)?, from))
        }

        pub fn whole_message(&self, session: SessionKey, index: usize) -> Answer<String> {
            Ok(self.analysis(&session)?.message_text(index))
        }
    }
);
