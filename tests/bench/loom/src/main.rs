//! The models of models/models_test.go in loom: loom-models readers|lockers THREADS REPEATS

use loom::sync::atomic::{AtomicI32, Ordering::SeqCst};
use loom::sync::Mutex;
use loom::thread;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::Arc; // loom's own Arc would add steps that Go does not have

static SCHEDULES: AtomicU64 = AtomicU64::new(0);

fn readers(threads: usize, repeats: i32) {
    let x = Arc::new(AtomicI32::new(0));
    let read = |x: Arc<AtomicI32>| {
        thread::spawn(move || {
            let mut last = 0;
            for _ in 0..repeats {
                let seen = x.load(SeqCst);
                assert!(seen >= last);
                last = seen;
            }
        })
    };
    let handles: Vec<_> = (0..threads).map(|_| read(x.clone())).collect();
    for value in 1..=repeats {
        x.store(value, SeqCst);
    }
    for handle in handles {
        handle.join().unwrap();
    }
}

fn lockers(threads: usize, repeats: i32) {
    let count = Arc::new(Mutex::new(0));
    let add = |count: Arc<Mutex<i32>>| {
        thread::spawn(move || {
            for _ in 0..repeats {
                *count.lock().unwrap() += 1;
            }
        })
    };
    let handles: Vec<_> = (0..threads).map(|_| add(count.clone())).collect();
    for handle in handles {
        handle.join().unwrap();
    }
    assert_eq!(*count.lock().unwrap(), threads as i32 * repeats);
}

fn main() {
    let arguments: Vec<String> = std::env::args().collect();
    let model = match arguments[1].as_str() {
        "readers" => readers,
        "lockers" => lockers,
        other => panic!("no model {other}"),
    };
    let (threads, repeats) = (arguments[2].parse().unwrap(), arguments[3].parse().unwrap());
    loom::model(move || {
        SCHEDULES.fetch_add(1, Relaxed);
        model(threads, repeats);
    });
    println!("{} schedule(s)", SCHEDULES.load(Relaxed));
}
